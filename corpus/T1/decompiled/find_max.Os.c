void FUN_00101149(int *param_1,int param_2)

{
  int iVar1;
  long lVar2;
  
  lVar2 = 0;
  iVar1 = *param_1;
  while (lVar2 = lVar2 + 1, (int)lVar2 < param_2) {
    if (iVar1 < param_1[lVar2]) {
      iVar1 = param_1[lVar2];
    }
  }
  return;
}
