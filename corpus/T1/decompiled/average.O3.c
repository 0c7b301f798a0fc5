double FUN_00101150(double *param_1,uint param_2)

{
  uint uVar1;
  double *pdVar2;
  double *pdVar3;
  double dVar4;
  
  dVar4 = 0.0;
  if (param_2 == 0) {
    return 0.0;
  }
  if ((int)param_2 < 1) {
    dVar4 = 0.0;
  }
  else {
    if (param_2 == 1) {
      uVar1 = 0;
      dVar4 = 0.0;
    }
    else {
      pdVar2 = param_1;
      do {
        pdVar3 = pdVar2 + 2;
        dVar4 = dVar4 + *pdVar2 + pdVar2[1];
        pdVar2 = pdVar3;
      } while (param_1 + (ulong)(param_2 >> 1) * 2 != pdVar3);
      uVar1 = param_2 & 0xfffffffe;
      if ((param_2 & 1) == 0) goto LAB_00101194;
    }
    dVar4 = dVar4 + param_1[(int)uVar1];
  }
LAB_00101194:
  return dVar4 / (double)param_2;
}
