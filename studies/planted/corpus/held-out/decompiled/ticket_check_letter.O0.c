int FUN_00101139(uint param_1)

{
  uint local_1c;
  uint local_14;
  int local_10;
  
  local_14 = 5;
  local_10 = 1;
  local_1c = param_1;
  do {
    local_14 = local_14 + (local_1c % 10) * local_10;
    local_10 = local_1c % 10 + 2;
    local_1c = local_1c / 10;
  } while (local_1c != 0);
  return local_14 % 0x17 + 0x41;
}
