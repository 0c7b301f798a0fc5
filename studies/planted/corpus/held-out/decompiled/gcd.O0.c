int FUN_00101139(int param_1,int param_2)

{
  int iVar1;
  int local_20;
  int local_1c;
  
  local_20 = param_2;
  local_1c = param_1;
  while (local_20 != 0) {
    iVar1 = local_1c % local_20;
    local_1c = local_20;
    local_20 = iVar1;
  }
  return local_1c;
}
