int FUN_00101149(long param_1,int param_2,int param_3)

{
  int iVar1;
  int iVar2;
  int iVar3;
  
  param_2 = param_2 + -1;
  if (param_2 < 0) {
    iVar2 = -1;
  }
  else {
    iVar3 = 0;
    while( true ) {
      iVar2 = (param_2 - iVar3) / 2 + iVar3;
      iVar1 = *(int *)(param_1 + (long)iVar2 * 4);
      if (iVar1 == param_3) break;
      if (iVar1 < param_3) {
        iVar3 = iVar2 + 1;
      }
      else {
        param_2 = iVar2 + -1;
      }
      if (param_2 < iVar3) {
        return -1;
      }
    }
  }
  return iVar2;
}
