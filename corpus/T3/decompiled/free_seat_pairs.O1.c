int FUN_00101139(uint param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  
  if (param_2 < 2) {
    iVar4 = 0;
  }
  else {
    iVar1 = 0;
    iVar4 = 0;
    iVar3 = 1;
    do {
      iVar2 = iVar1;
      if ((iVar1 % 4 != 3) && ((param_1 >> ((byte)iVar1 & 0x1f) & 3) == 0)) {
        iVar4 = iVar4 + 1;
        iVar2 = iVar3;
      }
      iVar1 = iVar2 + 1;
      iVar3 = iVar2 + 2;
    } while (iVar3 < param_2);
  }
  return iVar4;
}
