<?xml version="1.0" encoding="UTF-8"?>
<IDMEF-Message xmlns="http://iana.org/idmef" version="1.0">
  <Alert messageid="1">
    <Analyzer name="database-monitor"/>
    <CreateTime ntpstamp="0xed5ab520.0x00000000">2026-03-10T15:20:00Z</CreateTime>
    <Source><Node><Address category="ipv4-addr"><address>10.20.2.40</address></Address></Node></Source>
    <Target>
      <Node><name>db</name><Address category="ipv4-addr"><address>10.20.3.50</address></Address></Node>
      <Service><port>3306</port></Service>
    </Target>
    <Classification text="Every row of the customer table was read"/>
    <Assessment><Impact severity="high"/></Assessment>
  </Alert>
</IDMEF-Message>
