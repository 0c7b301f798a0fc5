double FUN_00101139(double param_1)

{
  int local_14;
  double local_10;
  
  if (0.0 < param_1) {
    local_10 = param_1;
    for (local_14 = 0; local_14 < 0x1e; local_14 = local_14 + 1) {
      local_10 = (param_1 / local_10 + local_10) / 2.0;
    }
  }
  else {
    local_10 = 0.0;
  }
  return local_10;
}
