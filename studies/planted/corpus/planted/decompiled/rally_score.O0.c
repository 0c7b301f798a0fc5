int FUN_00101139(long param_1)

{
  int iVar1;
  int local_14;
  int local_10;
  int local_c;
  
  local_14 = 0;
  local_10 = 0;
  for (local_c = 0; *(char *)(param_1 + local_c) != '\0'; local_c = local_c + 1) {
    if (*(char *)(param_1 + local_c) == 'x') {
      local_10 = 0;
      iVar1 = -(local_14 / 3);
    }
    else {
      local_10 = local_10 + 1;
      iVar1 = local_10;
    }
    local_14 = local_14 + iVar1;
  }
  return local_14;
}
