float FUN_00101139(float param_1,float param_2,int param_3)

{
  float fVar1;
  
  if (param_3 == 0) {
    fVar1 = 7.5;
  }
  else {
    fVar1 = 4.0;
  }
  if (fVar1 < param_1) {
    param_1 = ((param_1 - fVar1) * 1.75 + fVar1) * param_2 + 6.0;
  }
  else {
    param_1 = param_1 * param_2;
  }
  return param_1;
}
