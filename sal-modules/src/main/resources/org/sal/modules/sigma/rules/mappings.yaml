# Which events each Sigma log source stands for, and where a rule's fields lie in them. docs/methods/sigma.md has the form.
mappings:
  # Any log: names that SAL's readers move to its own fields, besides the aliases of flat logs.
  - fields:
      destination.domain: target_name
      network.transport: protocol
      username: [target_user, source_user]
      ComputerName: [Computer, target_name]

  # Windows: the readers keep Sigma's names. The prefixes are those of an event inside a Wazuh alert.
  - logsource: {product: windows}
    fields:
      EventLog: Channel
      Provider_Name: providerName
      Feature_Name: FeatureName
    prefixes: [data.win.eventdata., data.win.system.]
  - logsource: {product: windows}
    events: [{prod_name: windows}, {EventID|exists: true, Channel|exists: true}]
  - logsource: {product: windows, service: '*'}
    events: {Channel|contains|expand: '%service%'}

  # Windows: Sysmon's events. One that names no channel is known by its provider, or else by its id alone.
  - logsource: {product: windows, service: sysmon}
    events: &sysmon
      - {Channel: Microsoft-Windows-Sysmon/Operational}
      - {Channel: null, Provider_Name: Microsoft-Windows-Sysmon}
      - {Channel: null, Provider_Name: null, EventID|exists: true}
  - logsource: {product: windows, category: process_creation}
    events: {Channel: Security, EventID: 4688}
    fields:
      Image: NewProcessName
      ParentImage: ParentProcessName
      User: SubjectUserName
      LogonId: SubjectLogonId
  - {logsource: {product: windows, category: process_creation}, within: *sysmon, events: {EventID: 1}}
  - {logsource: {product: windows, category: file_change}, within: *sysmon, events: {EventID: 2}}
  - {logsource: {product: windows, category: network_connection}, within: *sysmon, events: {EventID: 3}}
  - {logsource: {product: windows, category: sysmon_status}, within: *sysmon, events: {EventID: [4, 16]}}
  - {logsource: {product: windows, category: process_termination}, within: *sysmon, events: {EventID: 5}}
  - {logsource: {product: windows, category: driver_load}, within: *sysmon, events: {EventID: 6}}
  - {logsource: {product: windows, category: image_load}, within: *sysmon, events: {EventID: 7}}
  - {logsource: {product: windows, category: create_remote_thread}, within: *sysmon, events: {EventID: 8}}
  - {logsource: {product: windows, category: raw_access_thread}, within: *sysmon, events: {EventID: 9}}
  - {logsource: {product: windows, category: process_access}, within: *sysmon, events: {EventID: 10}}
  - {logsource: {product: windows, category: file_event}, within: *sysmon, events: {EventID: 11}}
  - {logsource: {product: windows, category: registry_event}, within: *sysmon, events: {EventID: [12, 13, 14]}}
  - {logsource: {product: windows, category: registry_add}, within: *sysmon, events: {EventID: 12, EventType|neq: 'Delete*'}}
  - {logsource: {product: windows, category: registry_delete}, within: *sysmon, events: {EventID: 12, EventType|neq: 'Create*'}}
  - {logsource: {product: windows, category: registry_set}, within: *sysmon, events: {EventID: 13}}
  - {logsource: {product: windows, category: registry_rename}, within: *sysmon, events: {EventID: 14}}
  - {logsource: {product: windows, category: create_stream_hash}, within: *sysmon, events: {EventID: 15}}
  - {logsource: {product: windows, category: pipe_created}, within: *sysmon, events: {EventID: [17, 18]}}
  - {logsource: {product: windows, category: wmi_event}, within: *sysmon, events: {EventID: [19, 20, 21]}}
  - {logsource: {product: windows, category: dns_query}, within: *sysmon, events: {EventID: 22}}
  - {logsource: {product: windows, category: file_delete}, within: *sysmon, events: {EventID: [23, 26]}}
  - {logsource: {product: windows, category: clipboard_capture}, within: *sysmon, events: {EventID: 24}}
  - {logsource: {product: windows, category: process_tampering}, within: *sysmon, events: {EventID: 25}}
  - {logsource: {product: windows, category: file_delete_detected}, within: *sysmon, events: {EventID: 26}}
  - {logsource: {product: windows, category: file_block_executable}, within: *sysmon, events: {EventID: 27}}
  - {logsource: {product: windows, category: file_block_shredding}, within: *sysmon, events: {EventID: 28}}
  - {logsource: {product: windows, category: file_executable_detected}, within: *sysmon, events: {EventID: 29}}
  - {logsource: {product: windows, category: sysmon_error}, within: *sysmon, events: {EventID: 255}}

  # Windows: PowerShell, and the kernel's file events.
  - {logsource: {product: windows, service: powershell}, events: &powershell {Channel: [Microsoft-Windows-PowerShell/Operational, PowerShellCore/Operational]}}
  - {logsource: {product: windows, category: ps_module}, within: *powershell, events: {EventID: 4103}}
  - {logsource: {product: windows, category: ps_script}, within: *powershell, events: {EventID: 4104}}
  - {logsource: {product: windows, service: powershell-classic}, events: &classic {Channel: Windows PowerShell}}
  - {logsource: {product: windows, category: ps_classic_start}, within: *classic, events: {EventID: 400}}
  - {logsource: {product: windows, category: ps_classic_provider_start}, within: *classic, events: {EventID: 600}}
  - {logsource: {product: windows, category: ps_classic_script}, within: *classic, events: {EventID: 800}}
  - {logsource: {product: windows, category: file_access}, events: {Provider_Name: Microsoft-Windows-Kernel-File}}
  - {logsource: {product: windows, category: file_rename}, events: {Provider_Name: Microsoft-Windows-Kernel-File}}

  # Windows: the other channels.
  - {logsource: {product: windows, service: application}, events: {Channel: 'Application'}}
  - {logsource: {product: windows, service: security}, events: {Channel: 'Security'}}
  - {logsource: {product: windows, service: system}, events: {Channel: 'System'}}
  - {logsource: {product: windows, service: application-experience}, events: {Channel: 'Microsoft-Windows-Application-Experience/*'}}
  - {logsource: {product: windows, service: applocker}, events: {Channel: 'Microsoft-Windows-AppLocker/*'}}
  - {logsource: {product: windows, service: appmodel-runtime}, events: {Channel: 'Microsoft-Windows-AppModel-Runtime/Admin'}}
  - {logsource: {product: windows, service: appxdeployment-server}, events: {Channel: 'Microsoft-Windows-AppXDeploymentServer/Operational'}}
  - {logsource: {product: windows, service: appxpackaging-om}, events: {Channel: 'Microsoft-Windows-AppxPackaging/Operational'}}
  - {logsource: {product: windows, service: bitlocker}, events: {Channel: 'Microsoft-Windows-BitLocker/BitLocker Management'}}
  - {logsource: {product: windows, service: bits-client}, events: {Channel: 'Microsoft-Windows-Bits-Client/Operational'}}
  - {logsource: {product: windows, service: capi2}, events: {Channel: 'Microsoft-Windows-CAPI2/Operational'}}
  - {logsource: {product: windows, service: certificateservicesclient-lifecycle-system}, events: {Channel: 'Microsoft-Windows-CertificateServicesClient-Lifecycle-System/Operational'}}
  - {logsource: {product: windows, service: codeintegrity-operational}, events: {Channel: 'Microsoft-Windows-CodeIntegrity/Operational'}}
  - {logsource: {product: windows, service: dhcp}, events: {Channel: 'Microsoft-Windows-DHCP-Server/Operational'}}
  - {logsource: {product: windows, service: diagnosis-scripted}, events: {Channel: 'Microsoft-Windows-Diagnosis-Scripted/Operational'}}
  - {logsource: {product: windows, service: dns-client}, events: {Channel: 'Microsoft-Windows-DNS?Client*/Operational'}}
  - {logsource: {product: windows, service: dns-server}, events: {Channel: 'DNS Server'}}
  - {logsource: {product: windows, service: dns-server-analytic}, events: {Channel: 'Microsoft-Windows-DNS*Server/Analytical'}}
  - {logsource: {product: windows, service: dns-server-audit}, events: {Channel: 'Microsoft-Windows-DNS*Server/Audit'}}
  - {logsource: {product: windows, service: driver-framework}, events: {Channel: 'Microsoft-Windows-DriverFrameworks-UserMode/Operational'}}
  - {logsource: {product: windows, service: firewall-as}, events: {Channel: 'Microsoft-Windows-Windows Firewall With Advanced Security/Firewall'}}
  - {logsource: {product: windows, service: hyper-v-worker}, events: {Channel: 'Microsoft-Windows-Hyper-V-Worker*'}}
  - {logsource: {product: windows, service: iis-configuration}, events: {Channel: 'Microsoft-IIS-Configuration/Operational'}}
  - {logsource: {product: windows, service: kernel-event-tracing}, events: {Channel: 'Microsoft-Windows-Kernel-EventTracing*'}}
  - {logsource: {product: windows, service: kernel-shimengine}, events: {Channel: 'Microsoft-Windows-Kernel-ShimEngine/*'}}
  - {logsource: {product: windows, service: ldap}, events: {Channel: 'Microsoft-Windows-LDAP-Client/Debug'}}
  - {logsource: {product: windows, service: lsa-server}, events: {Channel: 'Microsoft-Windows-LSA/Operational'}}
  - {logsource: {product: windows, service: microsoft-servicebus-client}, events: {Channel: 'Microsoft-ServiceBus-Client*'}}
  - {logsource: {product: windows, service: msexchange-management}, events: {Channel: 'MSExchange Management'}}
  - {logsource: {product: windows, service: ntfs}, events: {Channel: 'Microsoft-Windows-Ntfs/Operational'}}
  - {logsource: {product: windows, service: ntlm}, events: {Channel: 'Microsoft-Windows-NTLM/Operational'}}
  - {logsource: {product: windows, service: openssh}, events: {Channel: 'OpenSSH/Operational'}}
  - {logsource: {product: windows, service: printservice-admin}, events: {Channel: 'Microsoft-Windows-PrintService/Admin'}}
  - {logsource: {product: windows, service: printservice-operational}, events: {Channel: 'Microsoft-Windows-PrintService/Operational'}}
  - {logsource: {product: windows, service: security-mitigations}, events: {Channel: 'Microsoft-Windows-Security-Mitigations/*'}}
  - {logsource: {product: windows, service: sense}, events: {Channel: 'Microsoft-Windows-SENSE/Operational'}}
  - {logsource: {product: windows, service: servicebus-client}, events: {Channel: 'Microsoft-ServiceBus-Client*'}}
  - {logsource: {product: windows, service: shell-core}, events: {Channel: 'Microsoft-Windows-Shell-Core/Operational'}}
  - {logsource: {product: windows, service: smbclient-connectivity}, events: {Channel: 'Microsoft-Windows-SmbClient/Connectivity'}}
  - {logsource: {product: windows, service: smbclient-security}, events: {Channel: 'Microsoft-Windows-SmbClient/Security'}}
  - {logsource: {product: windows, service: smbserver-connectivity}, events: {Channel: 'Microsoft-Windows-SMBServer/Connectivity'}}
  - {logsource: {product: windows, service: taskscheduler}, events: {Channel: 'Microsoft-Windows-TaskScheduler/Operational'}}
  - {logsource: {product: windows, service: terminalservices-localsessionmanager}, events: {Channel: 'Microsoft-Windows-TerminalServices-LocalSessionManager/Operational'}}
  - {logsource: {product: windows, service: vhdmp}, events: {Channel: 'Microsoft-Windows-VHDMP?Operational'}}
  - {logsource: {product: windows, service: windefend}, events: {Channel: 'Microsoft-Windows-Windows Defender/Operational'}}
  - {logsource: {product: windows, service: wmi}, events: {Channel: 'Microsoft-Windows-WMI-Activity/Operational'}}

  # Linux: syslog by its program, Sysmon for Linux, and ECS.
  - logsource: {product: linux}
    fields:
      Image: process.executable
      CommandLine: process.command_line
      CurrentDirectory: process.working_directory
      ParentImage: process.parent.executable
      ParentCommandLine: process.parent.command_line
      User: user.name
      USER: target_user
      TargetFilename: file.path
      DestinationIp: target_address
      DestinationPort: target_port
      DestinationHostname: target_name
  - logsource: {product: linux}
    events: &linux
      - {prod_name: [linux, syslog, sshd, sudo, pam, auditd]}
      - {prod_name: null, message|exists: true, target_process|exists: true}
      - {host.os.type: linux}
      - {Channel: Linux-Sysmon/Operational}
  - {logsource: {product: linux, service: syslog}, events: *linux}
  - {logsource: {product: linux, service: auth}, within: *linux, events: {target_process: [null, 'sshd*', sudo, su, login, pkexec, 'polkit*', passwd, 'user*', 'group*', 'systemd-logind']}}
  - {logsource: {product: linux, service: auditd}, within: *linux, events: [{prod_name: auditd}, {target_process: 'audi*'}, {type|exists: true}]}
  - {logsource: {product: linux, service: clamav}, within: *linux, events: {target_process: [null, 'clam*', freshclam]}}
  - {logsource: {product: linux, service: guacamole}, within: *linux, events: {target_process: [null, 'guac*']}}
  - {logsource: {product: linux, service: '*'}, within: *linux, events: [{target_process|contains|expand: '%service%'}, {target_process: null}]}
  - logsource: {product: linux, category: process_creation}
    within: *linux
    events: [{EventID: 1}, {event.category: process, event.type: start}, {EventID: null, event.category: null, Image|exists: true, TargetFilename: null, DestinationIp: null}]
  - logsource: {product: linux, category: network_connection}
    within: *linux
    events: [{EventID: 3}, {event.category: network}, {EventID: null, Image|exists: true, DestinationIp|exists: true}]
  - logsource: {product: linux, category: file_event}
    within: *linux
    events: [{EventID: 11}, {EventID: null, TargetFilename|exists: true}]

  # Zeek: a service is a log.
  - logsource: {product: zeek}
    fields:
      id.orig_h: source_address
      id.orig_p: source_port
      id.resp_h: target_address
      id.resp_p: target_port
      proto: protocol
      service: target_service
      note: classification_text
      c-uri: uri
      c-useragent: user_agent
  - {logsource: {product: zeek}, events: &zeek {prod_name: zeek}}
  - {logsource: {product: zeek, service: '*'}, within: *zeek, events: [{category|expand: '%service%'}, {category: null}]}

  # Cloud audit logs name no product, and are known by their fields.
  - {logsource: {product: aws, service: '*'}, events: [{prod_name: aws}, {eventSource|endswith: .amazonaws.com}]}
  - {logsource: {product: okta, service: '*'}, events: [{prod_name: okta}, {eventType|exists: true, legacyEventType|exists: true}, {eventType|exists: true, actor.alternateId|exists: true}]}
  - {logsource: {product: kubernetes, service: '*'}, events: &kubernetes [{prod_name: kubernetes}, {apiVersion|startswith: audit.k8s.io/}]}
  - {logsource: {product: kubernetes, service: audit}, events: *kubernetes}

  # Categories of any product: under Sigma's own names, and as Zeek, Suricata and ECS have them.
  - logsource: {category: dns}
    events: {query|exists: true}
    fields:
      query: [dns.rrname, dns.queries.0.rrname, dns.question.name]
      record_type: [qtype_name, dns.rrtype, dns.queries.0.rrtype, dns.question.type]
      answer: [answers, dns.rdata, dns.answers.0.rdata, dns.answers.data]
  - logsource: {category: proxy}
    events: [{c-uri|exists: true}, {c-useragent|exists: true}, {cs-host|exists: true, cs-method|exists: true}]
    fields: &http
      c-uri: [url.full, url.original, http.url, uri]
      cs-uri: &uri [url.original, http.url, uri]
      c-uri-query: [url.query, http.url, uri]
      cs-uri-query: *uri
      c-uri-stem: &stem [url.path, http.url, uri]
      cs-uri-stem: *stem
      c-uri-extension: url.extension
      c-useragent: &agent [cs-user-agent, cs(User-Agent), user_agent.original, http.http_user_agent, user_agent]
      cs-user-agent: *agent
      cs-host: [url.domain, http.hostname, host]
      cs-method: [http.request.method, http.http_method, method]
      cs-referer: [cs(Referer), http.request.referrer, http.http_refer, referrer]
      sc-status: [http.response.status_code, http.status, status_code]
      c-ip: source_address
  - logsource: {category: webserver}
    events: [{cs-uri-stem|exists: true}, {cs-uri-query|exists: true}, {cs-method|exists: true}]
    fields: *http
  - logsource: {category: firewall}
    events: {dst_ip|exists: true, action|exists: true}
    fields:
      action: [event.action, act]
  - {logsource: {category: antivirus}, events: [{Signature|exists: true, Filename|exists: true}, {category: antivirus}], fields: {Signature: ThreatName, Filename: Path}}
  - {logsource: {category: database}, events: [{prod_name: &databases ['*sql*', 'postgres*', 'mariadb*', 'oracle*']}, {target_process: *databases}, {category: database}]}
  - {logsource: {service: apache}, events: [{prod_name: &apache ['apache*', httpd]}, {target_process: *apache}]}
  - {logsource: {service: nginx}, events: [{prod_name: nginx}, {target_process: nginx}]}
  - {logsource: {service: netflow}, events: [{prod_name: netflow}, {category: conn}, {event_type: [flow, netflow]}]}
