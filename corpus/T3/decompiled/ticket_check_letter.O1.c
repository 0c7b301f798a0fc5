int FUN_00101139(ulong param_1)

{
  uint uVar1;
  uint uVar2;
  int iVar3;
  int iVar4;
  
  iVar3 = 1;
  uVar2 = 5;
  do {
    uVar1 = (uint)param_1;
    iVar4 = uVar1 + (int)((param_1 & 0xffffffff) / 10) * -10;
    uVar2 = uVar2 + iVar3 * iVar4;
    iVar3 = iVar4 + 2;
    param_1 = (param_1 & 0xffffffff) / 10;
  } while (9 < uVar1);
  return uVar2 % 0x17 + 0x41;
}
