long FUN_00101140(long param_1,ulong param_2,long param_3)

{
  long lVar1;
  
  lVar1 = 1;
  param_1 = param_1 % param_3;
  if (0 < (long)param_2) {
    do {
      if ((param_2 & 1) != 0) {
        lVar1 = (lVar1 * param_1) % param_3;
      }
      param_1 = (param_1 * param_1) % param_3;
      param_2 = (long)param_2 >> 1;
    } while (param_2 != 0);
  }
  return lVar1;
}
