uint FUN_00101140(uint param_1,uint param_2)

{
  uint uVar1;
  uint uVar2;
  
  uVar2 = -param_2;
  if (0 < (int)param_2) {
    uVar2 = param_2;
  }
  if ((int)uVar2 < 0x800) {
    uVar1 = uVar2 * 4;
  }
  else {
    uVar1 = 0x1ffc;
    uVar2 = 0x7ff;
  }
  return (param_1 & 7) << 0xd | (int)param_2 >> 0x1e & 2U | uVar1 | (uVar2 ^ param_1) & 1;
}
