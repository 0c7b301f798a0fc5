void FUN_00101159(long param_1,int param_2)

{
  int iVar1;
  int iVar2;
  long lVar3;
  int iVar4;
  
  for (iVar4 = 0; iVar4 < param_2 + -1; iVar4 = iVar4 + 1) {
    for (lVar3 = 0; (int)lVar3 < (param_2 + -1) - iVar4; lVar3 = lVar3 + 1) {
      iVar1 = *(int *)(param_1 + lVar3 * 4);
      iVar2 = *(int *)(param_1 + 4 + lVar3 * 4);
      if (iVar2 < iVar1) {
        *(int *)(param_1 + lVar3 * 4) = iVar2;
        *(int *)(param_1 + 4 + lVar3 * 4) = iVar1;
      }
    }
  }
  return;
}
