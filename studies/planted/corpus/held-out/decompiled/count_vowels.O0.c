int FUN_00101149(long param_1)

{
  int iVar1;
  int local_14;
  int local_10;
  
  local_14 = 0;
  for (local_10 = 0; *(char *)(param_1 + local_10) != '\0'; local_10 = local_10 + 1) {
    iVar1 = tolower((uint)*(byte *)(param_1 + local_10));
    if ((((iVar1 == 0x61) || (iVar1 == 0x65)) || (iVar1 == 0x69)) ||
       ((iVar1 == 0x6f || (iVar1 == 0x75)))) {
      local_14 = local_14 + 1;
    }
  }
  return local_14;
}
