long FUN_00101149(long param_1,int param_2,int param_3)

{
  long lVar1;
  
  if (param_2 < 1) {
    lVar1 = 0xffffffff;
  }
  else {
    lVar1 = 0;
    while (*(int *)(param_1 + lVar1 * 4) != param_3) {
      lVar1 = lVar1 + 1;
      if (lVar1 == param_2) {
        return 0xffffffff;
      }
    }
  }
  return lVar1;
}
