int FUN_00101149(long param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int iVar3;
  long lVar4;
  int iVar5;
  int iVar6;
  
  iVar3 = 0;
  iVar5 = 0;
  for (lVar4 = 0; (int)lVar4 < param_2; lVar4 = lVar4 + 1) {
    iVar1 = *(int *)(param_1 + lVar4 * 4);
    if (iVar1 != iVar3) {
      iVar6 = iVar1 - iVar3;
      iVar2 = -iVar6;
      if (0 < iVar6) {
        iVar2 = iVar6;
      }
      iVar5 = iVar5 + 7 + iVar2 * ((iVar3 < iVar1) + 2);
      iVar3 = iVar1;
    }
  }
  return iVar5;
}
