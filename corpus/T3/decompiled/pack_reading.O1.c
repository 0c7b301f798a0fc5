uint FUN_00101139(uint param_1,uint param_2)

{
  uint uVar1;
  
  uVar1 = -param_2;
  if (0 < (int)param_2) {
    uVar1 = param_2;
  }
  if (0x7ff < uVar1) {
    uVar1 = 0x7ff;
  }
  return (param_1 & 7) << 0xd | (int)param_2 >> 0x1e & 2U | uVar1 * 4 | (uVar1 ^ param_1) & 1;
}
