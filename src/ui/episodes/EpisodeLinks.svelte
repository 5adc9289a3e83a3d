<script lang="ts">
  import { hrefOf } from '../router.svelte';
</script>

<p class="row">
  <a href={hrefOf('play', 'evosteer/alfworld')}>Play ALFWorld</a> ·
  <a href={hrefOf('play', 'evosteer/webshop')}>Play WebShop</a> ·
  <a href={hrefOf('webshop')}>WebShop's catalogue</a>
</p>
