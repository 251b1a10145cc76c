# A small company. A host with addresses in two networks joins them.
entry: internet
networks:
  internet: 198.51.100.0/24
  dmz: 192.0.2.0/24
  office: 10.1.0.0/24
  core: 10.2.0.0/24
hosts:
  web:
    addresses: [198.51.100.10, 192.0.2.10]
    vulnerabilities: [CVE-2021-41773]
    services: [80/tcp http, 443/tcp https]
  vpn: {addresses: [198.51.100.11, 192.0.2.11]}
  mail: {addresses: [192.0.2.25], vulnerabilities: [CVE-2019-10149], services: [25/tcp smtp]}
  dns: {addresses: [192.0.2.53]}
  jump: {addresses: [192.0.2.30, 10.1.0.30], vulnerabilities: [CVE-2019-0708], services: [3389/tcp rdp]}
  desk-sales: {addresses: [10.1.0.71], value: low}
  desk-finance: {addresses: [10.1.0.72]}
  desk-support: {addresses: [10.1.0.73], value: low}
  printer: {addresses: [10.1.0.90], value: low}
  files: {addresses: [10.1.0.40, 10.2.0.40], vulnerabilities: [CVE-2017-0144], services: [445/tcp smb], value: high}
  db: {addresses: [10.2.0.50], vulnerabilities: [CVE-2012-2122], services: [3306/tcp mysql], value: critical}
  backup: {addresses: [10.2.0.60], value: high}
