entry: internet
networks: {internet: 203.0.113.0/24, dmz: 10.1.0.0/24, core: 10.2.0.0/24}
hosts:
  shop: {addresses: [203.0.113.10, 10.1.0.10], vulnerabilities: [CVE-2021-41773]}
  gateway: {addresses: [10.1.0.1, 10.2.0.1], vulnerabilities: [CVE-2024-6387]}
  orders: {addresses: [10.2.0.20], vulnerabilities: [CVE-2012-2122], value: high}
  archive: {addresses: [10.2.0.30], vulnerabilities: [CVE-2017-0144]}
  patched: {addresses: [203.0.113.11]}
