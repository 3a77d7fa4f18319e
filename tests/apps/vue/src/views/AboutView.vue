<template>
  <h1>About the shop</h1>
  <p>The shop has stood at the same corner for sixty years, and is run by the third generation.</p>
</template>
