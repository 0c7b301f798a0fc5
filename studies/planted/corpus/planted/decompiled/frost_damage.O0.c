double FUN_00101149(long param_1,int param_2)

{
  int local_1c;
  double local_18;
  double local_10;
  
  local_18 = 0.0;
  local_10 = 1.0;
  for (local_1c = 0; local_1c < param_2; local_1c = local_1c + 1) {
    if (2.0 <= *(double *)(param_1 + (long)local_1c * 8)) {
      local_10 = 1.0;
    }
    else {
      local_18 = (2.0 - *(double *)(param_1 + (long)local_1c * 8)) * local_10 + local_18;
      local_10 = local_10 + 0.5;
    }
  }
  return local_18;
}
