<template>
  <section>
    <p>Delivery is free within the town.</p>
    <RouterView />
  </section>
</template>
