int FUN_00101139(int param_1,int param_2,int param_3)

{
  if ((param_2 <= param_1) && (param_2 = param_1, param_3 < param_1)) {
    param_2 = param_3;
  }
  return param_2;
}
