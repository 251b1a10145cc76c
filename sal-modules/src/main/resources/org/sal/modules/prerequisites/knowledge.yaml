# SAL's built-in knowledge base. The manual's page on prerequisites describes this format.
#
# Early facts are about a pair of hosts, so that unrelated attackers of one server stay apart. Facts about a break-in are
# about the victim alone, because host sensors rarely know the attacker. No later fact implies an earlier one, or a
# break-in would prepare for a ping.

facts:
  found attacker host: {lifetime: 1d}                                    # the attacker knows that the host is there
  scanned attacker host: {lifetime: 1d, implies: [found attacker host]}  # ... and what it runs
  guessed attacker host: {lifetime: 6h}                                  # ... and may know a password for it
  credentials thief: {lifetime: 3d}                                      # this host holds stolen credentials
  delivered host: {lifetime: 6h}                                         # something harmful may have reached it
  exploited host: {lifetime: 6h}                                         # an attack on it may have worked
  compromised host: {lifetime: 3d, implies: [exploited host]}            # something shows that one did
  rooted host: {lifetime: 7d, implies: [compromised host]}
  collected host: {lifetime: 3d}                                         # data has been gathered on it

# For each of signature, cve, group, technique, tactic and classtype, in that order, the first type that fits is taken.
types:
  # Sensors raise these on the victim's answer, so the source is the victim.

  answer to a probe:
    signature: ["*ICMP Echo Reply*", "*ICMP*Destination Unreachable*"]
    stage: reconnaissance
    requires: [found target source]
    gives: [found target source]
  refused login:
    signature: ["*TELNET Bad Login*", "*TELNET login incorrect*", "*FTP Bad login*", "*Brute-Force attempt response*",
                "*Multiple MySQL Login Failures*"]
    stage: attempt
    requires: [scanned target source]
    gives: [guessed target source]
  remote login:
    signature: ["*TELNET access*", "*RDP connection confirm*"]
    stage: access
    requires: [exploited source, guessed target source]
  root shell:
    signature: ["*rsh root*", "*rlogin root*", "*id check returned root*", "*TELNET root login*"]
    stage: access
    requires: [exploited source, guessed target source]
    gives: [rooted source]
  shell access:
    signature: ["*ATTACK_RESPONSE*", "*ATTACK-RESPONSES*", "*INDICATOR-COMPROMISE*", "*reverse shell*"]
    stage: access
    requires: [exploited source]
    gives: [compromised source]

  # Well-known attacks

  Sadmind overflow:
    signature: ["*sadmind*overflow*", "*sadmind*root credentials*"]
    cve: [CVE-1999-0977, CVE-2003-0722]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [exploited target]
  SMB worm exploit:
    signature: ["*ETERNALBLUE*", "*MS17-010*Echo*", "*MS08-067*"]
    cve: [CVE-2017-0143, CVE-2017-0144, CVE-2017-0145, CVE-2008-4250, CVE-2020-0796]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [exploited target]
  Log4Shell:
    signature: ["*log4j*RCE*", "*log4shell*"]
    cve: [CVE-2021-44228, CVE-2021-45046]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [exploited target, delivered target]
  Heartbleed:
    signature: ["*heartbleed*", "*Malformed HeartBeat Request*"]
    cve: [CVE-2014-0160]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [guessed source target]
  domain takeover:
    signature: ["*zerologon*", "*GoldenPac*", "*DCSync*", "*kerberoast*", "*golden ticket*"]
    cve: [CVE-2020-1472, CVE-2014-6324]
    stage: action
    requires: [exploited source, credentials source]
    gives: [credentials source, exploited target]
  web shell:
    signature: ["*webshell*", "*web shell*", "*China Chopper*"]
    technique: [T1505]
    stage: access
    requires: [scanned source target, exploited target]
    gives: [compromised target]
  login after guessing:
    signature: ["*failures followed by a success*"]
    stage: access
    requires: [guessed source target]
    gives: [compromised target]

  # Reconnaissance

  password guessing:
    signature: ["*brute force*", "*brute-force*", "*bruteforce*", "*default password*", "*password spray*"]
    group: [authentication_failures, authentication_failed, invalid_login, login_denied]
    technique: [T1110]
    classtype: [unsuccessful-user, Unsuccessful User Privilege Gain, suspicious-login,
                An attempted login using a suspicious username was detected, default-login-attempt,
                Attempt to login by a default username and password]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [guessed source target]
  service scan:
    signature: ["ET SCAN *", "GPL SCAN *", "SCAN *", "INDICATOR-SCAN *", "*portscan*", "*port scan*", "*nmap*", "*portmap*",
                "*sadmind*ping*", "*suspicious inbound to*port*", "*(scan)*", "*multiple web server 400 error*"]
    group: [recon, web_scan]
    technique: [T1595, T1046]
    tactic: [reconnaissance]
    classtype: [attempted-recon, Attempted Information Leak, network-scan, Detection of a Network Scan, rpc-portmap-decode,
                Decode of an RPC Query, web-application-activity, access to a potentially vulnerable web application]
    stage: reconnaissance
    requires: [found source target, exploited source]
    gives: [scanned source target]
  ping:
    signature: ["*ICMP*PING*", "*ICMP*echo request*", "*ping sweep*", "*traceroute*"]
    technique: [T1018]
    classtype: [icmp-event, Generic ICMP event]
    stage: reconnaissance
    requires: [compromised source]
    gives: [found source target]
  information leak:
    classtype: [successful-recon-limited, Information Leak, successful-recon-largescale, Large Scale Information Leak]
    stage: reconnaissance
    requires: [found source target]
    gives: [scanned source target]

  # Getting in

  web attack:
    signature: ["*common web attack*", "*SQL injection*"]
    group: [sql_injection, sqlinjection, xss]
    technique: [T1190]
    classtype: [web-application-attack, Web Application Attack]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [exploited target]
  denial of service:
    signature: ["ET DOS *", "DDOS *", "DOS *", "*SYN flood*"]
    group: [dos, ddos]
    technique: [T1498, T1499]
    classtype: [attempted-dos, Attempted Denial of Service, successful-dos, Denial of Service, denial-of-service,
                Detection of a Denial of Service Attack]
    stage: attempt
    requires: [found source target, compromised source]
  exploit:
    signature: ["ET EXPLOIT *", "GPL EXPLOIT *", "*shellcode*", "*overflow attempt*"]
    cve: ["CVE-*"]
    group: [exploit_attempt]
    technique: [T1210, T1203]
    classtype: [attempted-admin, Attempted Administrator Privilege Gain, attempted-user, Attempted User Privilege Gain,
                shellcode-detect, Executable code was detected, system-call-detect, A system call was detected,
                misc-attack, Misc Attack]
    stage: attempt
    requires: [scanned source target, exploited source]
    gives: [exploited target]
  harmful download:
    signature: ["*executable*download*", "*EXE or DLL*download*", "*ELF) file download*"]
    group: [virus, virustotal, malware]
    technique: [T1105, T1566, T1189]
    classtype: [exploit-kit, Exploit Kit Activity Detected, social-engineering, Possible Social Engineering Attempted,
                suspicious-filename-detect, A suspicious filename was detected, file-format,
                Known malicious file or file based exploit, client-side-exploit, Known client side exploit attempt]
    stage: attempt
    requires: [exploited target]
    gives: [delivered target]
  login:
    group: [authentication_success]
    technique: [T1078]
    stage: attempt
    requires: [guessed source target, credentials source]
  initial access:
    tactic: [initial-access]
    stage: attempt
    requires: [scanned source target]
    gives: [exploited target]
  gained access:
    classtype: [successful-user, Successful User Privilege Gain, successful-admin, Successful Administrator Privilege Gain]
    stage: access
    requires: [exploited source, exploited target, guessed source target]
    gives: [compromised source]

  # On a host. Its own sensor names it as the target.

  execution:
    tactic: [execution]
    stage: access
    requires: [exploited target, delivered target]
    gives: [exploited target]
  privilege escalation:
    signature: ["*sudo to ROOT*", "*changed UID*"]
    group: [sudo, su]
    tactic: [privilege-escalation]
    stage: access
    requires: [exploited target]
  persistence:
    group: [adduser, account_changed, group_changed, rootkit, rootcheck]
    tactic: [persistence]
    stage: action
    requires: [exploited target]
  evasion:
    group: [logs_cleared, service_availability, policy_changed]
    tactic: [defense-evasion, stealth, defense-impairment]
    stage: action
    requires: [exploited target]
  credential theft:
    signature: ["*mimikatz*"]
    tactic: [credential-access]
    stage: action
    requires: [exploited target]
    gives: [credentials target]
  discovery:
    tactic: [discovery]
    stage: reconnaissance
    requires: [exploited target]
  collection:
    tactic: [collection]
    stage: action
    requires: [exploited target]
    gives: [collected target]
  impact:
    tactic: [impact]
    stage: action
    requires: [exploited target]
  changed system:
    group: [syscheck, config_changed]
    stage: none
    requires: [compromised target]

  # From a host

  lateral movement:
    signature: ["*ADMIN$*", "* C$*share access*", "*psexec*"]
    tactic: [lateral-movement]
    stage: access
    requires: [exploited source, credentials source, guessed source target]
    gives: [exploited target]
  command and control:
    signature: ["MALWARE-CNC *", "ET CNC *", "*CnC*", "*Cobalt Strike*", "*meterpreter*"]
    tactic: [command-and-control]
    classtype: [trojan-activity, A Network Trojan was detected, command-and-control,
                Malware Command and Control Activity Detected, domain-c2, Domain Observed Used for C2 Detected,
                malware-cnc, Known malware command and control traffic, targeted-activity,
                Targeted Malicious Activity was Detected, coin-mining, Crypto Currency Mining Activity Detected]
    stage: access
    requires: [exploited source, delivered source]
    gives: [compromised source]
  exfiltration:
    signature: ["*exfil*"]
    tactic: [exfiltration]
    classtype: [sdf, Sensitive Data, credential-theft, Successful Credential Theft Detected]
    stage: action
    requires: [exploited source, collected source]

  # Too vague to build on, but part of the story of a host that was broken into

  web error:
    group: [accesslog, apache, nginx, attack]
    stage: reconnaissance
    requires: [found source target]
    gives: [found source target]
  suspicious traffic:
    classtype: [bad-unknown, Potentially Bad Traffic, string-detect, A suspicious string was detected,
                unusual-client-port-connection, A client was using an unusual port, non-standard-protocol,
                Detection of a non-standard protocol or event, external-ip-check,
                Device Retrieving External IP Address Detected, pup-activity, Possibly Unwanted Program Detected,
                policy-violation, Potential Corporate Privacy Violation]
    stage: none
    requires: [scanned source target, compromised source]
  protocol oddity:
    classtype: [protocol-command-decode, Generic Protocol Command Decode]
    stage: none
    requires: [scanned source target]
  anomaly:
    signature: ["AMiner: *", "*first time*", "*never before seen*"]
    group: [fts, "*Detector"]
    stage: none
  information:
    tactic: [resource-development]
    classtype: [not-suspicious, Not Suspicious Traffic, unknown, Unknown Traffic, misc-activity, Misc activity,
                tcp-connection, A TCP connection was detected, inappropriate-content, Inappropriate Content was Detected]
    stage: none
