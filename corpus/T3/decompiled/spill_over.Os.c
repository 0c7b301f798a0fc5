int FUN_00101159(long param_1,int param_2,int param_3)

{
  int iVar1;
  int iVar2;
  long lVar3;
  
  iVar2 = 0;
  for (lVar3 = 0; (int)lVar3 < param_2; lVar3 = lVar3 + 1) {
    iVar1 = iVar2 * 3;
    iVar2 = 0;
    iVar1 = (iVar1 >> 2) + *(int *)(param_1 + lVar3 * 4);
    if (param_3 < iVar1) {
      iVar2 = iVar1 - param_3;
    }
    *(int *)(param_1 + lVar3 * 4) = iVar1 - iVar2;
  }
  return iVar2;
}
