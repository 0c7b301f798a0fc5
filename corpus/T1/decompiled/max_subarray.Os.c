int FUN_00101149(int *param_1,int param_2)

{
  int iVar1;
  long lVar2;
  int iVar3;
  int iVar4;
  
  iVar4 = *param_1;
  iVar3 = iVar4;
  for (lVar2 = 1; (int)lVar2 < param_2; lVar2 = lVar2 + 1) {
    iVar1 = param_1[lVar2];
    if (0 < iVar4) {
      iVar1 = param_1[lVar2] + iVar4;
    }
    iVar4 = iVar1;
    if (iVar3 < iVar4) {
      iVar3 = iVar4;
    }
  }
  return iVar3;
}
