int FUN_00101149(long param_1,int param_2)

{
  long lVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  
  iVar4 = 0;
  iVar2 = -1;
  for (lVar1 = 2; (int)lVar1 < param_2; lVar1 = lVar1 + 2) {
    iVar3 = *(int *)(param_1 + -4 + lVar1 * 4) + *(int *)(param_1 + -8 + lVar1 * 4) * 2 +
            *(int *)(param_1 + lVar1 * 4);
    if ((iVar2 < 0) || (iVar3 < iVar4)) {
      iVar2 = (int)lVar1 + -2;
      iVar4 = iVar3;
    }
  }
  return iVar2;
}
