char FUN_00101150(uint param_1,uint param_2)

{
  char cVar1;
  
  if (0xb < param_1) {
    return '\x1f';
  }
  cVar1 = '\x1e';
  if ((((1L << ((byte)param_1 & 0x3f) & 0xa50U) == 0) && (cVar1 = '\x1f', param_1 == 2)) &&
     (((param_2 & 3) != 0 ||
      (cVar1 = '\x1d', (param_2 * -0x3d70a3d7 + 0x51eb850 >> 2 | param_2 * 0x40000000) < 0x28f5c29))
     )) {
    return ((param_2 * -0x3d70a3d7 + 0x51eb850 >> 4 | param_2 * -0x70000000) < 0xa3d70b) + '\x1c';
  }
  return cVar1;
}
