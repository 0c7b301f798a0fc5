long FUN_00101139(int param_1)

{
  long lVar1;
  
  if (1 < param_1) {
    lVar1 = FUN_00101139(param_1 + -1);
    return param_1 * lVar1;
  }
  return 1;
}
