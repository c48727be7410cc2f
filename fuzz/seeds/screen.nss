NSTssTXT

VarNameW=4
VarNameH=4
VarBankActive=0
VarPalBank=0
VarPPUMask=0
propertyCHRlabel0=solid
Palette=0f0102030f[c]
CHRMain=ff[8]00[ff8]
NameTable=01[4]0200[b]
AttrTable=e4
32_BankViewTable=00000000[100]
8_TileCollisionProperties=0100[ff]
