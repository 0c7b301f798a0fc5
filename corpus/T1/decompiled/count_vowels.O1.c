int FUN_00101149(byte *param_1)

{
  uint uVar1;
  __int32_t **pp_Var2;
  int iVar3;
  byte bVar4;
  byte *pbVar5;
  
  bVar4 = *param_1;
  if (bVar4 == 0) {
    iVar3 = 0;
  }
  else {
    pp_Var2 = __ctype_tolower_loc();
    iVar3 = 0;
    pbVar5 = param_1 + 1;
    do {
      if ((((*pp_Var2)[bVar4] & 0xfffffffbU) == 0x61) ||
         ((uVar1 = (*pp_Var2)[bVar4] - 0x69, uVar1 < 0xd &&
          ((0x1041UL >> ((ulong)uVar1 & 0x3f) & 1) != 0)))) {
        iVar3 = iVar3 + 1;
      }
      bVar4 = *pbVar5;
      pbVar5 = pbVar5 + 1;
    } while (bVar4 != 0);
  }
  return iVar3;
}
