long FUN_00101150(long param_1,int param_2,int param_3)

{
  long lVar1;
  
  if (0 < param_2) {
    lVar1 = 0;
    do {
      if (*(int *)(param_1 + lVar1 * 4) == param_3) {
        return lVar1;
      }
      lVar1 = lVar1 + 1;
    } while (lVar1 != param_2);
  }
  return 0xffffffff;
}
