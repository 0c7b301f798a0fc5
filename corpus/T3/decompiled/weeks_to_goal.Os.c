int FUN_00101139(long param_1,long param_2)

{
  long lVar1;
  int iVar2;
  long lVar3;
  
  iVar2 = 0;
  for (lVar3 = 0; lVar3 < param_1; lVar3 = lVar3 + lVar1) {
    iVar2 = iVar2 + 1;
    lVar1 = param_2;
    if (iVar2 % 5 == 0) {
      lVar1 = -(lVar3 / 8);
    }
  }
  return iVar2;
}
