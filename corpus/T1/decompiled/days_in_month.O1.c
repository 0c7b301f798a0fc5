char FUN_00101149(uint param_1,uint param_2)

{
  char cVar1;
  
  if (param_1 < 0xc) {
    cVar1 = '\x1e';
    if ((((1L << ((byte)param_1 & 0x3f) & 0xa50U) == 0) && (cVar1 = '\x1f', param_1 == 2)) &&
       (((param_2 & 3) != 0 || (cVar1 = '\x1d', param_2 == ((int)param_2 / 100) * 100)))) {
      cVar1 = (param_2 == ((int)param_2 / 400) * 400) + '\x1c';
    }
  }
  else {
    cVar1 = '\x1f';
  }
  return cVar1;
}
