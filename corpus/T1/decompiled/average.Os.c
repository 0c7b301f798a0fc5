double FUN_00101149(long param_1,int param_2)

{
  long lVar1;
  double dVar2;
  
  dVar2 = 0.0;
  lVar1 = 0;
  if (param_2 != 0) {
    for (; (int)lVar1 < param_2; lVar1 = lVar1 + 1) {
      dVar2 = dVar2 + *(double *)(param_1 + lVar1 * 8);
    }
    dVar2 = dVar2 / (double)param_2;
  }
  return dVar2;
}
