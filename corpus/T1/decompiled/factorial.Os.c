long FUN_00101139(int param_1)

{
  long lVar1;
  long lVar2;
  
  lVar2 = (long)param_1;
  lVar1 = 1;
  for (; 1 < param_1; param_1 = param_1 + -1) {
    lVar1 = lVar1 * lVar2;
    lVar2 = lVar2 + -1;
  }
  return lVar1;
}
