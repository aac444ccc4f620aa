"""Neural models on CTranslate2, in int8."""
