<template>
  <h1>Corner Shop</h1>
  <p>Everything for the garden and the kitchen, from people who use it themselves.</p>
  <RouterLink to="/catalogue">Browse the catalogue</RouterLink>
  <RouterLink to="/who-we-are">Who we are</RouterLink>
</template>
