undefined  [16] FUN_00101149(byte *param_1,undefined8 param_2,undefined8 param_3,undefined8 param_4)

{
  byte bVar1;
  __int32_t **pp_Var2;
  uint uVar3;
  uint uVar4;
  undefined auVar5 [16];
  
  uVar4 = 0;
  for (; bVar1 = *param_1, bVar1 != 0; param_1 = param_1 + 1) {
    pp_Var2 = __ctype_tolower_loc();
    if ((((*pp_Var2)[bVar1] & 0xfffffffbU) == 0x61) ||
       ((uVar3 = (*pp_Var2)[bVar1] - 0x69, uVar3 < 0xd &&
        ((0x1041UL >> ((byte)uVar3 & 0x3f) & 1) != 0)))) {
      uVar4 = uVar4 + 1;
    }
  }
  auVar5._4_4_ = 0;
  auVar5._0_4_ = uVar4;
  auVar5._8_8_ = param_4;
  return auVar5;
}
