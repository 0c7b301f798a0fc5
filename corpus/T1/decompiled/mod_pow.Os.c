long FUN_00101139(long param_1,ulong param_2,long param_3)

{
  long lVar1;
  
  lVar1 = 1;
  param_1 = param_1 % param_3;
  for (; 0 < (long)param_2; param_2 = (long)param_2 >> 1) {
    if ((param_2 & 1) != 0) {
      lVar1 = (lVar1 * param_1) % param_3;
    }
    param_1 = (param_1 * param_1) % param_3;
  }
  return lVar1;
}
