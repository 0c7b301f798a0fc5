int FUN_00101139(uint param_1,int param_2)

{
  int local_10;
  int local_c;
  
  local_10 = 0;
  for (local_c = 0; local_c + 1 < param_2; local_c = local_c + 1) {
    if ((local_c % 4 != 3) && ((param_1 >> ((byte)local_c & 0x1f) & 3) == 0)) {
      local_10 = local_10 + 1;
      local_c = local_c + 1;
    }
  }
  return local_10;
}
