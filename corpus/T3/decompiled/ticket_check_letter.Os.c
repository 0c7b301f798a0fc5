int FUN_00101139(uint param_1)

{
  bool bVar1;
  uint uVar2;
  int iVar3;
  
  iVar3 = 1;
  uVar2 = 5;
  do {
    uVar2 = uVar2 + iVar3 * (param_1 % 10);
    iVar3 = param_1 % 10 + 2;
    bVar1 = 9 < param_1;
    param_1 = param_1 / 10;
  } while (bVar1);
  return uVar2 % 0x17 + 0x41;
}
