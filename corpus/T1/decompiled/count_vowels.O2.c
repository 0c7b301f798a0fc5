int FUN_00101150(byte *param_1)

{
  byte bVar1;
  uint uVar2;
  __int32_t **pp_Var3;
  int iVar4;
  ulong uVar5;
  
  uVar5 = (ulong)*param_1;
  if (*param_1 == 0) {
    return 0;
  }
  pp_Var3 = __ctype_tolower_loc();
  param_1 = param_1 + 1;
  iVar4 = 0;
  do {
    while ((((*pp_Var3)[uVar5] & 0xfffffffbU) == 0x61 ||
           ((uVar2 = (*pp_Var3)[uVar5] - 0x69, uVar2 < 0xd &&
            ((0x1041UL >> ((ulong)uVar2 & 0x3f) & 1) != 0))))) {
      bVar1 = *param_1;
      uVar5 = (ulong)bVar1;
      param_1 = param_1 + 1;
      iVar4 = iVar4 + 1;
      if (bVar1 == 0) {
        return iVar4;
      }
    }
    bVar1 = *param_1;
    uVar5 = (ulong)bVar1;
    param_1 = param_1 + 1;
  } while (bVar1 != 0);
  return iVar4;
}
