int FUN_00101150(long param_1,int param_2,int param_3)

{
  int *piVar1;
  int iVar2;
  int iVar3;
  
  param_2 = param_2 + -1;
  if (-1 < param_2) {
    iVar3 = 0;
    do {
      while( true ) {
        iVar2 = (param_2 - iVar3 >> 1) + iVar3;
        piVar1 = (int *)(param_1 + (long)iVar2 * 4);
        if (*piVar1 == param_3) {
          return iVar2;
        }
        if (param_3 <= *piVar1) break;
        iVar3 = iVar2 + 1;
        if (param_2 < iVar3) {
          return -1;
        }
      }
      param_2 = iVar2 + -1;
    } while (iVar3 <= param_2);
  }
  return -1;
}
