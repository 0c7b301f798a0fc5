double FUN_00101150(double *param_1,int param_2)

{
  double *pdVar1;
  double dVar2;
  
  dVar2 = 0.0;
  if (param_2 != 0) {
    if (param_2 < 1) {
      dVar2 = 0.0;
    }
    else {
      pdVar1 = param_1 + param_2;
      do {
        dVar2 = dVar2 + *param_1;
        param_1 = param_1 + 1;
      } while (param_1 != pdVar1);
    }
    dVar2 = dVar2 / (double)param_2;
  }
  return dVar2;
}
