long FUN_00101139(int param_1)

{
  long lVar1;
  
  if (param_1 < 2) {
    lVar1 = 1;
  }
  else {
    lVar1 = FUN_00101139(param_1 + -1);
    lVar1 = lVar1 * param_1;
  }
  return lVar1;
}
