double FUN_00101149(long param_1,int param_2)

{
  int local_14;
  double local_10;
  
  if (param_2 == 0) {
    local_10 = 0.0;
  }
  else {
    local_10 = 0.0;
    for (local_14 = 0; local_14 < param_2; local_14 = local_14 + 1) {
      local_10 = *(double *)(param_1 + (long)local_14 * 8) + local_10;
    }
    local_10 = local_10 / (double)param_2;
  }
  return local_10;
}
