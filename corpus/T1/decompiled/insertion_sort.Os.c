void FUN_00101159(long param_1,int param_2)

{
  int iVar1;
  int iVar2;
  long lVar3;
  long lVar4;
  
  lVar4 = 1;
  do {
    if (param_2 <= (int)lVar4) {
      return;
    }
    iVar1 = *(int *)(param_1 + lVar4 * 4);
    lVar3 = lVar4 + -1;
    do {
      iVar2 = *(int *)(param_1 + lVar3 * 4);
      if (iVar2 <= iVar1) {
        iVar2 = (int)lVar3;
        goto LAB_00101184;
      }
      *(int *)(param_1 + 4 + lVar3 * 4) = iVar2;
      lVar3 = lVar3 + -1;
    } while ((int)lVar3 != -1);
    iVar2 = -1;
LAB_00101184:
    lVar4 = lVar4 + 1;
    *(int *)(param_1 + (long)(iVar2 + 1) * 4) = iVar1;
  } while( true );
}
