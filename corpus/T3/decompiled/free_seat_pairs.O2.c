int FUN_00101140(uint param_1,int param_2)

{
  int iVar1;
  uint uVar2;
  int iVar3;
  
  if (param_2 < 2) {
    return 0;
  }
  iVar3 = 0;
  iVar1 = 1;
  uVar2 = 0;
  do {
    while (((uVar2 & 0x80000003) == 3 || ((param_1 >> ((byte)uVar2 & 0x1f) & 3) != 0))) {
      iVar1 = uVar2 + 2;
      uVar2 = uVar2 + 1;
      if (param_2 <= iVar1) {
        return iVar3;
      }
    }
    uVar2 = iVar1 + 1;
    iVar1 = iVar1 + 2;
    iVar3 = iVar3 + 1;
  } while (iVar1 < param_2);
  return iVar3;
}
