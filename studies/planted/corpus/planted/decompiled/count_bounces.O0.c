int FUN_00101139(double param_1)

{
  double local_20;
  int local_c;
  
  local_c = 0;
  local_20 = param_1;
  while (0.5 <= local_20) {
    if (local_20 <= 8.0) {
      local_20 = local_20 * 0.75 - 0.125;
    }
    else {
      local_20 = local_20 / 4.0;
    }
    local_c = local_c + 1;
  }
  return local_c;
}
