"""Synthetic Windows events for measure_sigma.py: an office's routine, with text from the rules strewn in."""

import json
import random
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

SYSMON = "Microsoft-Windows-Sysmon/Operational"
POWERSHELL = "Microsoft-Windows-PowerShell/Operational"
PROVIDERS = {SYSMON: "Microsoft-Windows-Sysmon", POWERSHELL: "Microsoft-Windows-PowerShell",
             "Security": "Microsoft-Windows-Security-Auditing", "System": "Service Control Manager"}
SYSTEM = "C:\\Windows\\System32\\"
WORDS = "report budget invoice draft notes plan photo backup setup cache index sales build review export".split()
PROGRAMS = {
    SYSTEM + "svchost.exe": ["-k netsvcs -p -s {word}Svc", "-k LocalService -p"],
    SYSTEM + "conhost.exe": ["0xffffffff -ForceV1"],
    SYSTEM + "taskhostw.exe": ["{{{guid}}}"],
    SYSTEM + "cmd.exe": ['/c "{file}"', '/c copy "{file}" \\\\files\\share\\{word}'],
    SYSTEM + "backgroundTaskHost.exe": ["-ServerName:App.AppX{hex}.mca"],
    SYSTEM + "WindowsPowerShell\\v1.0\\powershell.exe": ["-File C:\\Scripts\\{word}.ps1 -Id {number}"],
    "C:\\Windows\\explorer.exe": ["/factory,{{{guid}}} -Embedding"],
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe": [
        "--type=renderer --lang=en-US --device-scale-factor=1 --renderer-client-id={number} --field-trial-handle={hex}"],
    "C:\\Program Files\\Microsoft Office\\root\\Office16\\WINWORD.EXE": ['/n "{file}" /o ""'],
    "C:\\Program Files\\Git\\cmd\\git.exe": ["show {hex}", "status --porcelain"],
    "C:\\Program Files\\dotnet\\dotnet.exe": ["build {word}.csproj /p:Build={number}"],
}
LIBRARIES = "ntdll kernel32 user32 advapi32 ole32 combase shell32 ws2_32 crypt32 bcrypt rpcrt4 gdi32 msvcrt winhttp".split()

Event = dict[str, Any]


class Office:
    """`fragments` has, for each field, texts that rules look for in it."""

    def __init__(self, fragments: dict[str, list[str]], seed: int) -> None:
        self.dice = random.Random(seed)
        self.fragments = fragments
        self.programs = list(PROGRAMS)
        self.hashes = {name: f"MD5={self.hex(32)},SHA256={self.hex(64)},IMPHASH={self.hex(32)}".upper()
                       for name in self.programs + LIBRARIES}
        self.user = ""

    def hex(self, digits: int) -> str:
        return f"{self.dice.getrandbits(4 * digits):0{digits}x}"

    def guid(self) -> str:
        return str(uuid.UUID(int=self.dice.getrandbits(128)))

    def number(self, most: int = 65535) -> int:
        return self.dice.randrange(1, most)

    def word(self) -> str:
        return self.dice.choice(WORDS)

    def file(self) -> str:
        folder = self.dice.choice(["Documents", "Downloads", "AppData\\Local\\Temp", "AppData\\Roaming\\Editor"])
        suffix = self.dice.choice(["docx", "xlsx", "tmp", "log", "pdf", "json"])
        return f"C:\\Users\\{self.user}\\{folder}\\{self.word()}_{self.number()}.{suffix}"

    def address(self) -> str:
        return f"10.{self.number(4)}.{self.number(20)}.{self.number(255)}"

    def command(self, image: str) -> str:
        arguments = self.dice.choice(PROGRAMS[image])
        return f'"{image}" ' + arguments.format(word=self.word(), guid=self.guid(), file=self.file(), hex=self.hex(32),
                                                number=self.number())

    def process(self) -> Event:
        return {"ProcessGuid": self.guid(), "ProcessId": self.number(), "Image": self.dice.choice(self.programs),
                "User": "OFFICE\\" + self.user}

    def start(self) -> Event:
        event, parent = self.process(), self.dice.choice(self.programs)
        name = event["Image"].rsplit("\\", 1)[1]
        return event | {
            "FileVersion": "10.0.22621.1", "Description": name[:-4].title(), "Product": "Office tools",
            "Company": "Microsoft Corporation", "OriginalFileName": name, "CommandLine": self.command(event["Image"]),
            "CurrentDirectory": SYSTEM, "LogonId": "0x" + self.hex(5), "IntegrityLevel": self.dice.choice(["Medium", "High"]),
            "Hashes": self.hashes[event["Image"]], "ParentProcessId": self.number(), "ParentImage": parent,
            "ParentCommandLine": self.command(parent), "ParentUser": event["User"]}

    def connection(self) -> Event:
        return self.process() | {
            "Protocol": "tcp", "Initiated": "true", "SourceIp": self.address(), "SourcePort": self.number(),
            "DestinationIp": self.address(), "DestinationPort": self.dice.choice([443, 443, 443, 80, 445, 389]),
            "DestinationHostname": f"{self.word()}.office.example"}

    def library(self) -> Event:
        name = self.dice.choice(LIBRARIES)
        return self.process() | {"ImageLoaded": f"{SYSTEM}{name}.dll", "OriginalFileName": name + ".dll", "Signed": "true",
                                 "SignatureStatus": "Valid", "Hashes": self.hashes[name]}

    def access(self) -> Event:
        return {"SourceImage": self.dice.choice(self.programs), "TargetImage": self.dice.choice(self.programs),
                "GrantedAccess": self.dice.choice(["0x1000", "0x1400", "0x101400"]),
                "CallTrace": "|".join(f"{SYSTEM}{name}.dll+{self.hex(5)}" for name in self.dice.sample(LIBRARIES, 3))}

    def registry(self) -> Event:
        return self.process() | {
            "EventType": "SetValue", "Details": self.dice.choice([f"DWORD (0x{self.hex(8)})", "Binary Data", self.file()]),
            "TargetObject": f"HKU\\S-1-5-21-7-{self.number(2000)}\\Software\\Vendor\\{self.word()}\\{self.word()}{self.number(99)}"}

    def logon(self) -> Event:
        return {"TargetUserName": self.user, "TargetDomainName": "OFFICE", "TargetLogonId": "0x" + self.hex(7),
                "LogonType": self.dice.choice([2, 3, 3, 5]), "LogonProcessName": "Kerberos", "IpAddress": self.address(),
                "IpPort": self.number(), "AuthenticationPackageName": "Kerberos", "ProcessName": SYSTEM + "lsass.exe"}

    def script(self) -> Event:
        lines = (f"${self.word()} = Get-Item -Path '{self.file()}' | Select-Object -First {self.number(99)}"
                 for _ in range(self.number(8)))
        return {"ScriptBlockId": self.guid(), "ScriptBlockText": "\n".join(lines)}

    def lines(self, count: int) -> Iterator[str]:
        """One event in twenty has a rule's text in one to three of its fields."""
        kinds: list[tuple[int, str, int, Callable[[], Event]]] = [
            (25, SYSMON, 1, self.start), (10, SYSMON, 3, self.connection), (12, SYSMON, 7, self.library),
            (5, SYSMON, 10, self.access), (12, SYSMON, 11, lambda: self.process() | {"TargetFilename": self.file()}),
            (15, SYSMON, 13, self.registry),
            (5, SYSMON, 22, lambda: self.process() | {"QueryName": f"{self.word()}{self.number(999)}.example"}),
            (10, "Security", 4624, self.logon), (2, "Security", 4625, self.logon), (3, POWERSHELL, 4104, self.script),
            (1, "System", 7045, lambda: {"ServiceName": self.word(), "ImagePath": self.command(self.programs[0])})]
        for record, (_, channel, kind, make) in enumerate(self.dice.choices(kinds, [kind[0] for kind in kinds], k=count)):
            host = self.number(2000)
            self.user = f"user{host}"
            event = make()
            sought = [field for field in event if field in self.fragments and isinstance(event[field], str)]
            if self.dice.random() < 0.05:
                for field in self.dice.sample(sought, min(len(sought), self.number(4))):
                    event[field] = self.dice.choice(["", event[field], event[field] + " "]) + self.dice.choice(self.fragments[field])
            at = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(1_772_000_000 + record // 12)) + f".{self.number(10**6):06}Z"
            yield json.dumps({"SystemTime": at, "Channel": channel, "Provider_Name": PROVIDERS[channel], "EventID": kind,
                              "EventRecordID": record, "Computer": f"desk{host}.office.example"} | event) + "\n"
