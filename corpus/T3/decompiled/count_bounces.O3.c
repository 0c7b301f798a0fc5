int FUN_00101140(double param_1)

{
  int iVar1;
  
  iVar1 = 0;
  if (0.5 <= param_1) {
    do {
      while (8.0 < param_1) {
        param_1 = param_1 * 0.25;
        iVar1 = iVar1 + 1;
        if (param_1 < 0.5) {
          return iVar1;
        }
      }
      iVar1 = iVar1 + 1;
      param_1 = param_1 * 0.75 - 0.125;
    } while (0.5 <= param_1);
  }
  return iVar1;
}
