int FUN_00101139(uint param_1,int param_2)

{
  int iVar1;
  uint uVar2;
  
  iVar1 = 0;
  for (uVar2 = 0; (int)(uVar2 + 1) < param_2; uVar2 = uVar2 + 1) {
    if (((uVar2 & 0x80000003) != 3) && ((param_1 >> ((byte)uVar2 & 0x1f) & 3) == 0)) {
      iVar1 = iVar1 + 1;
      uVar2 = uVar2 + 1;
    }
  }
  return iVar1;
}
