int FUN_00101139(int param_1,int param_2)

{
  int local_c;
  
  if (param_1 < 0x15) {
    param_2 = 0;
  }
  else {
    local_c = (param_1 % 0x5a0 + 0x3b) / 0x3c;
    if (7 < local_c) {
      local_c = 7;
    }
    param_2 = (local_c + (param_1 / 0x5a0) * 9) * param_2;
  }
  return param_2;
}
