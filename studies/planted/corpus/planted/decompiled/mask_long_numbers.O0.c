void FUN_00101169(byte *param_1,int param_2)

{
  ushort **ppuVar1;
  byte *local_20;
  int local_c;
  
  local_c = 0;
  for (local_20 = param_1; *local_20 != 0; local_20 = local_20 + 1) {
    ppuVar1 = __ctype_b_loc();
    if (((*ppuVar1)[*local_20] & 0x800) == 0) {
      local_c = 0;
    }
    else {
      local_c = local_c + 1;
    }
    if (param_2 < local_c) {
      *local_20 = 0x23;
    }
  }
  return;
}
