uint FUN_00101139(uint param_1,uint param_2)

{
  uint local_c;
  
  local_c = param_2;
  if ((int)param_2 < 1) {
    local_c = -param_2;
  }
  if (0x7ff < local_c) {
    local_c = 0x7ff;
  }
  return (param_1 ^ local_c) & 1 | local_c << 2 | (param_1 & 7) << 0xd | (int)param_2 >> 0x1e & 2U;
}
