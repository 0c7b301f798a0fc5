int FUN_00101149(int *param_1,int param_2)

{
  int local_10;
  int local_c;
  
  local_10 = *param_1;
  for (local_c = 1; local_c < param_2; local_c = local_c + 1) {
    if (local_10 < param_1[local_c]) {
      local_10 = param_1[local_c];
    }
  }
  return local_10;
}
